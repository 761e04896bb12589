steps:
  - run: npm test
    paths: [*.ts, src/**]
