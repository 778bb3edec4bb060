"""Ironsworn, Starforged and their kin: Datasworn's prose as steps, and the links between its moves."""
