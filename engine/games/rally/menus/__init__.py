"""What a seat is offered. Menus are made from its view, so they cannot show what it may not know."""
