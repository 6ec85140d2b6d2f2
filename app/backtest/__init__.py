"""Replays past issues at the commit before their fix, and scores what the planner would see."""
