"""What a user can do, as plain functions.

Each takes a `Context` first. One that changes the record takes the `Actor` second, so one context serves many people.
"""
