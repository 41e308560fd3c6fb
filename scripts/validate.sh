#!/bin/sh
exec "$(dirname "$0")/launch.sh" hookshelf validate "$@"
