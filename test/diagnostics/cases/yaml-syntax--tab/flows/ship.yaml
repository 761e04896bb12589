steps:
	- run: npm test
