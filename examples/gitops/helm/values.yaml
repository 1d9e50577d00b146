# Change this, and the whole pipeline runs again as new jobs. The other values can change only with it.
run: 1
parts: 2
image: busybox:stable
