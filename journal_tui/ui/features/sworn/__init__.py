"""Ironsworn, Starforged and their kin: the guided start, generators, sectors, tracks and the rulebook."""
