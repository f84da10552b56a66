properties:
  symmetry:
    type: object
    additionalProperties: false
    properties:
      limit: &positive { type: number, exclusiveMinimum: 0 }
      mean: &vector { type: array, minItems: 3, maxItems: 3, items: *positive }
      variance: *vector
