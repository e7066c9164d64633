# The version file of the stand-ins. It meets every request, because after a refusal CMake would quietly find the
# vendor's package instead.
set(PACKAGE_VERSION 3.5.0)
set(PACKAGE_VERSION_COMPATIBLE TRUE)
set(PACKAGE_VERSION_EXACT TRUE)
