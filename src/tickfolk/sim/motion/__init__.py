"""Local avoidance, motors and attachments: how a body carries out its intent."""
