description: Asynchronous requests. A connection lives on one server, and only its owner can use it.
paths:
  /connections:
    post: {summary: Connect, requestBody: NewConnection, responses: {"201": Connection}}
    get: {summary: List this server's connections, responses: {"200": Connections}}
  /connections/{id}:
    get: {summary: Show a connection, responses: {"200": Connection}}
    delete:
      summary: Disconnect, and cancel what is unfinished
      query: {after: The last event that the client has. Later ones can still be read for a while.}
      responses: {"204": }
  /connections/{id}/terminate:
    post: {summary: "As an operator, close anyone's connection", responses: {"204": }}
  /connections/{id}/requests:
    post:
      summary: Send a request
      description: A synchronous one is refused with 409 and error 9004 while others are outstanding.
      header: &key {Idempotency-Key: "Makes an asynchronous call safe to repeat. Unless the request is durable, it is a number that rises with each call."}
      requestBody: NewRequest
      responses: {"202": AcceptedRequest, "200": RequestEnd}
  /connections/{id}/batch:
    post:
      summary: Send several asynchronous requests
      description: Takes as many, from the first, as there is room for. A bad one ends as REFUSED.
      header: *key
      requestBody: Batch
      responses: {"202": AcceptedBatch}
  /connections/{id}/requests/{request}:
    get: {summary: Show how a request stands, responses: {"200": RequestEnd}}
    delete: {summary: Cancel a request, responses: {"204": }}
  /connections/{id}/cancel:
    post: {summary: "Cancel all requests, now or after a time", requestBody: CancelAfter, responses: {"204": }}
  /connections/{id}/events:
    get:
      summary: Read completion events, by long poll or as a stream
      query:
        after: The last event that the client has. It and those before it are dropped.
        wait: How long a poll waits for an event.
      header: {Last-Event-ID: "For a stream, in place of after."}
      responses:
        "200":
          description: The events in order. In a stream, each has its sequence as its id.
          content:
            application/json: {schema: {$ref: Events}}
            text/event-stream: {schema: {type: string}}
schemas:
  Mode: {enum: [state-aware, state-reset, stateless, state-free]}
  NewConnection:
    type: object
    required: [mode]
    properties: {mode: {$ref: Mode}, info: {type: string, description: For the connect procedure.}}
    examples: [{mode: state-free}]
  Connections:
    type: object
    required: [connections]
    properties: {connections: {type: array, items: {$ref: Connection}}}
  Connection:
    type: object
    required: [id, mode, user, openedAt, closed, outstanding, running, queued, unacknowledged]
    properties:
      id: {type: string}
      mode: {$ref: Mode}
      user: {type: string}
      openedAt: {$ref: Time}
      closed: {type: boolean}
      outstanding: {type: integer, description: Requests whose events have not been delivered.}
      running: {type: integer}
      queued: {type: integer}
      unacknowledged: {type: integer}
    examples:
      - {id: 0b9e6c1e-5a43-4c55-9d0e-3f1d6a7b2c10, mode: state-free, user: admin, closed: false,
         openedAt: "2027-01-04T09:30:00Z", outstanding: 2, running: 1, queued: 0, unacknowledged: 1}
  NewRequest:
    type: object
    required: [transid]
    properties:
      <<: &request {transid: {type: string}, containers: {$ref: Containers}, binary: {$ref: Binary}}
      async: {type: boolean, default: true}
      durable: {type: boolean, default: false, description: "Stores it as an entry, which makes no event."}
    examples: [{transid: ECHO, containers: {GREETING: hello}, async: true}]
  AcceptedRequest:
    type: object
    required: [id]
    properties:
      id: {type: [string, integer], description: "Of the request or, if durable, of its entry."}
      durable: {type: boolean}
    examples: [{id: r1}]
  Batch:
    type: object
    required: [requests]
    properties:
      requests: {type: array, minItems: 1, items: {type: object, required: [transid], properties: *request}}
    examples: [{requests: [{transid: ECHO, containers: {ITEM: 1}}, {transid: ECHO, containers: {ITEM: 2}}]}]
  AcceptedBatch:
    type: object
    required: [ids]
    properties: {ids: {type: array, items: {type: string}}}
    examples: [{ids: [r1, r2]}]
  CancelAfter:
    type: object
    properties: {after: {$ref: Duration}}
    examples: [{after: 30s}]
  Events:
    type: object
    required: [events]
    properties: {events: {type: array, items: {$ref: RequestEnd}}}
  RequestEnd:
    type: object
    required: [status, complete]
    properties:
      sequence: {type: integer}
      request: {type: string}
      transid: {type: string}
      status: {enum: [NORMAL, ABEND, STOP, CANCELLED, REFUSED, QUEUED, RUNNING]}
      complete: {type: boolean}
      cancelled: {type: boolean}
      error: {type: boolean}
      stop: {type: boolean}
      quit: {type: boolean}
      abcode: {type: string}
      message: {type: string}
      problem: {$ref: Problem}
      containers: {$ref: Containers}
      binary: {$ref: Binary}
    examples:
      - {sequence: 1, request: r1, transid: ECHO, status: NORMAL, complete: true, cancelled: false,
         error: false, stop: false, quit: false, abcode: "", containers: {GREETING: hello}, binary: {}}
