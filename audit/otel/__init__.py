"""Trails as OpenTelemetry spans."""
