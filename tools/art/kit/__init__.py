"""The shading kit: shapes as distance fields, lit into palette ramps."""
