description: Settings, which take effect on every server with no restart.
paths:
  /settings:
    get: {summary: List settings, responses: {"200": Settings}}
    patch: {summary: Override settings, requestBody: SettingChanges, responses: {"204": }}
schemas:
  SettingChanges:
    type: object
    description: Values by key. Null removes an override.
    additionalProperties: {type: [string, number, boolean, "null"]}
    examples: [{offshoot.timeout.example: 750ms}]
  Settings:
    type: object
    required: [settings, refusals]
    properties:
      refusals: {type: array, items: {type: string}}
      settings:
        type: array
        items:
          type: object
          properties:
            key: {type: string}
            value: {type: string}
            default: {type: string}
            source: {type: string}
            overridden: {type: boolean}
            editable: {type: boolean}
            type: {type: string}
            description: {type: string}
    examples: [{refusals: [], settings: [{key: offshoot.timeout.example, value: 750ms, overridden: true, editable: true}]}]
