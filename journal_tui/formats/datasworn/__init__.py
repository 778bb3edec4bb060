"""Datasworn, the JSON in which Ironsworn, Starforged and their expansions are published."""
