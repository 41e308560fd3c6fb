#!/bin/sh
exec "$(dirname "$0")/launch.sh" hookshelf review-flags "$@"
