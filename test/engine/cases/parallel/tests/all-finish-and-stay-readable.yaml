flow: main
answers:
  both/unit: { code: 3 }
  both/size: { stdout: { bytes: 12, extra: true } }
expect: { status: done, result: [fail, 3, 12], path: [both, both/unit, both/size] }
