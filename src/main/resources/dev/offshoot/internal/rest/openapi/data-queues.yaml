description: Stored queues of data items.
paths:
  /data-queues:
    get: {summary: List data queues, responses: {"200": DataQueues}}
  /data-queues/{name}:
    get: {summary: Show a data queue, responses: {"200": DataQueue}}
  /data-queues/{name}/items:
    post:
      summary: Write an item
      header: {Idempotency-Key: Makes the call safe to repeat.}
      requestBody: NewItem
      responses: {"201": Id}
  /data-queues/{name}/receive:
    post:
      summary: Take the oldest item, if one comes in time
      description: It returns to the queue unless it is acknowledged within its lease.
      requestBody: Receive
      responses: {"200": Item, "204": }
  /data-queues/{name}/receipts/{receipt}:
    delete: {summary: Acknowledge an item, responses: {"204": }}
schemas:
  DataQueues:
    type: object
    required: [dataQueues]
    properties: {dataQueues: {type: array, items: {$ref: DataQueue}}}
  DataQueue:
    type: object
    required: [name, depth]
    properties:
      name: {type: string}
      depth: {type: integer}
      oldest: {$ref: Time}
      transid: {type: string}
      triggerLevel: {type: integer}
    examples: [{name: ORDERS, depth: 4, oldest: "2027-01-04T09:30:00Z"}]
  NewItem:
    type: object
    description: One of data and binary.
    properties: {data: {}, binary: {type: string}}
    examples: [{data: {order: 17}}]
  Receive:
    type: object
    properties: {wait: {$ref: Duration}, lease: {$ref: Duration}}
    examples: [{wait: 5s, lease: 30s}]
  Item:
    type: object
    required: [id, written]
    properties: {id: {type: integer}, written: {$ref: Time}, receipt: {type: string}, data: {}, binary: {type: string}}
    examples: [{id: 7, written: "2027-01-04T09:30:00Z", data: {order: 17}}]
