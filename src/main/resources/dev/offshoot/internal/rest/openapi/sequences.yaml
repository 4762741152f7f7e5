description: Long-running tasks that restart themselves.
paths:
  /sequences:
    get: {summary: List sequences and watchers, responses: {"200": Sequences}}
  /sequences/{name}:
    get: {summary: Show a sequence, responses: {"200": Sequence}}
  /sequences/{name}/runs:
    get: {summary: List its runs, responses: {"200": SequenceRuns}}
  /sequences/{name}/runs/{run}/log:
    get: {summary: Read the log of a run, responses: {"200": SequenceLog}}
  /sequences/{name}/start:
    post: {summary: Start it, responses: {"204": }}
  /sequences/{name}/stop:
    post: {summary: Ask it to end after its iteration, responses: {"204": }}
schemas:
  Sequences:
    type: object
    required: [sequences]
    properties: {sequences: {type: array, items: {$ref: Sequence}}}
  Sequence:
    type: object
    required: [name, state, failures]
    properties:
      name: {type: string}
      state: {enum: [STARTING, RUNNING, RETRYING, STOPPING, STOPPED, HELD]}
      problem: {type: string}
      failures: {type: integer}
      nextRun: {$ref: Time}
      run: {$ref: SequenceRun}
      watcher:
        type: object
        properties: {directory: {type: string}, node: {type: string}, transid: {type: string}, process: {type: string}}
    examples: [{name: INBOX, state: RUNNING, failures: 0, watcher: {directory: inbox, transid: LEDG}}]
  SequenceRuns:
    type: object
    required: [runs]
    properties: {runs: {type: array, items: {$ref: SequenceRun}}}
  SequenceRun:
    type: object
    required: [number, server, started, iterations, items]
    properties:
      number: {type: integer}
      server: {type: string}
      started: {$ref: Time}
      ended: {$ref: Time}
      iterations: {type: integer}
      items: {type: integer}
      ending: {type: string}
      error: {type: string}
    examples: [{number: 3, server: offshoot, started: "2027-01-04T08:00:00Z", iterations: 90, items: 12}]
  SequenceLog:
    type: object
    required: [lines]
    properties:
      lines:
        type: array
        items:
          type: object
          properties: {number: {type: integer}, time: {$ref: Time}, level: {type: string}, text: {type: string}}
    examples: [{lines: [{number: 1, time: "2027-01-04T08:00:00Z", level: INFO, text: Took orders.csv}]}]
