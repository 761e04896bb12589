description: "Daily use: existing habits, scripts, settings and large data."
instructions: |
  You use this product every day, and have scripts, saved settings and a great deal of data in it. Compare before and
  after: defaults, flags, shortcuts, output that others parse, files saved by the last version, and the number of steps
  in a frequent task.

  Critical: something that worked now breaks or loses data, and the request did not ask for that. Warning: a frequent
  task got slower, or a change comes with no way to migrate.
avoid:
  - Objecting to a change that the request asks for.
  - Wishes for unrelated features.
