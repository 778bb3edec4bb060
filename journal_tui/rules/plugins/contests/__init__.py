"""What a step-dice game needs beyond the engine: contests with sides, people in one line, and clubs."""
