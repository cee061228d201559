"""What `preview` makes of looks: a page, an animation or a contact sheet."""
