"""The rules engine: it plays any pack of format 2. docs/pack-reference.md describes what a pack can say."""
