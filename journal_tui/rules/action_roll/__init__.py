"""The action roll of Ironsworn and Starforged: a d6 and a stat against two challenge dice."""
