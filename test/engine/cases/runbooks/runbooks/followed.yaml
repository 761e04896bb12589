units: [judge, make, judge, prove, judge, tidy]
