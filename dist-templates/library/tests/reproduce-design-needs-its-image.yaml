description: Without the image, no agent is called.
flow: reproduce-design
inputs: { task: The shop, reference: shop.png }
vars: { serve: npm start }
answers:
  reference: { code: 2 }
expect:
  status: failed
  calls: { spec: 0 }
