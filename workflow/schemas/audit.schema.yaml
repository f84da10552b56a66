properties:
  audit:
    type: object
    additionalProperties: false
    properties:
      coverage:
        type: object
        additionalProperties: false
        properties:
          deltas:
            type: array
            minItems: 1
            uniqueItems: true
            items: { type: number, minimum: 0.001, maximum: 0.5 }
          confidences:
            type: array
            minItems: 1
            uniqueItems: true
            items: { type: number, minimum: 0.5, maximum: 0.999 }
      sampling_repeats: { type: integer, minimum: 10 }
      deviates: { type: integer, minimum: 1000, maximum: 10000000 }
      generator_samples_per_class: { type: integer, minimum: 1000 }
      whitening_samples_per_class: { type: integer, minimum: 1, maximum: 1000000 }
      mean_vectors: { type: integer, minimum: 2000, maximum: 10000000 }
      real_samples_per_class: { type: integer, minimum: 100 }
      search:
        type: object
        additionalProperties: false
        properties:
          features:
            type: array
            minItems: 1
            uniqueItems: true
            items: { type: integer, minimum: 1, maximum: 200 }
          random_pairs: { type: integer, minimum: 1, maximum: 100000 }
          walkers: { type: integer, minimum: 1, maximum: 10000 }
          steps: { type: integer, minimum: 1, maximum: 10000 }
      seeds:
        type: array
        minItems: 2
        uniqueItems: true
        items: { type: integer, minimum: 0 }
