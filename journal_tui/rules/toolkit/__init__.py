"""What every campaign has, whatever its game: dice, oracles, tables, clocks, threads and belongings."""
