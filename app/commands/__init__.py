"""What a comment asks for, who may ask it, and which writes that allows."""
