description: The sequences that watch a directory.
paths:
  /watchers:
    get: {summary: List watchers, responses: {"200": Watchers}}
  /watchers/{name}:
    get: {summary: Show a watcher, responses: {"200": Sequence}}
  /watchers/{name}/runs:
    get: {summary: List its runs, responses: {"200": SequenceRuns}}
  /watchers/{name}/runs/{run}/log:
    get: {summary: Read the log of a run, responses: {"200": SequenceLog}}
  /watchers/{name}/start:
    post: {summary: Start it, responses: {"204": }}
  /watchers/{name}/stop:
    post: {summary: Ask it to end after its iteration, responses: {"204": }}
schemas:
  Watchers:
    type: object
    required: [watchers]
    properties: {watchers: {type: array, items: {$ref: Sequence}}}
