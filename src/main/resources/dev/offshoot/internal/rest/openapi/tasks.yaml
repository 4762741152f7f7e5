description: What this server is running.
paths:
  /tasks:
    get: {summary: List the running and queued tasks, responses: {"200": Tasks}}
  /tasks/{id}:
    delete: {summary: Purge a task, responses: {"204": }}
schemas:
  Tasks:
    type: object
    required: [tasks]
    properties: {tasks: {type: array, items: {$ref: Task}}}
  Task:
    type: object
    required: [id, transid, user, priority, state]
    properties:
      id: {type: string}
      transid: {type: string}
      parent: {type: string}
      user: {type: string}
      priority: {type: integer}
      state: {enum: [QUEUED, RUNNING, WAITING]}
      waitingFor: {type: string}
      startedAt: {$ref: Time}
    examples: [{id: 1f6c0a52d3e4b781, transid: ACCA, user: admin, priority: 1, state: RUNNING}]
