"""A command's durable life: received, admitted, run in its turn, published, ended."""
