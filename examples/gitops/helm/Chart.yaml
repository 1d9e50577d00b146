apiVersion: v2
name: pipeline
description: Two array jobs, of which each child of the second waits for its match in the first
version: 0.1.0
