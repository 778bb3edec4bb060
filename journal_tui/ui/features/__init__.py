"""What the commands do. Each is `async def name(desk)`, and may await dialogs."""
