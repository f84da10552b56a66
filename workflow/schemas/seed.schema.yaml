properties:
  seed: { type: integer, minimum: 0 }
