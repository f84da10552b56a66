properties:
  band_choice:
    type: object
    additionalProperties: false
    properties:
      sizes: &sizes { type: array, minItems: 1, uniqueItems: true, items: { type: integer, minimum: 1, maximum: 12 } }
      draws:
        type: object
        additionalProperties: false
        properties:
          count: { type: integer, minimum: 0 }
          classes: { type: integer, minimum: 2, maximum: 16 }
          sizes: *sizes
      shortlist: { type: integer, minimum: 1 }
      rtol: { type: number, minimum: 0.000001, exclusiveMaximum: 1 }
