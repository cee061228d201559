"""Makes a show of whatever `run` is given: a demo, a scene, a game in Python, a map or any art."""
