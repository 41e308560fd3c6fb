#!/bin/sh
exec "$(dirname "$0")/launch.sh" hookshelf pr-policy "$@"
