version: 1
autonomy: checkpoint
