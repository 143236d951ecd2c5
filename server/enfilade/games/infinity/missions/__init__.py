"""The four missions: their objectives, HVTs and Classified Objectives."""
