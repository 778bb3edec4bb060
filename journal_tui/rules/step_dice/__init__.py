"""Step dice: an ability and a quality against a number or an opponent, as in Boogie Knights."""
