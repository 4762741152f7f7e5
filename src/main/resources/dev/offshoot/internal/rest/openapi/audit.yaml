description: Who changed or did what.
paths:
  /audit:
    get:
      summary: List deeds, latest first
      query: {text: Text to search for., limit: The size of a page., after: The next of the page before.}
      responses: {"200": Deeds}
schemas:
  Deeds:
    type: object
    required: [deeds]
    properties:
      next: {type: string}
      deeds:
        type: array
        items:
          type: object
          properties: {id: {type: integer}, at: {$ref: Time}, user: {type: string}, action: {type: string}, subject: {type: string}}
    examples: [{deeds: [{id: 9, at: "2027-01-04T09:30:00Z", user: admin, action: released, subject: entry 42}]}]
