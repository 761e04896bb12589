```yaml
steps:
  - run: npm test
```
