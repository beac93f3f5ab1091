#pragma once
#include <cstdlib>
#define TUNE(name, usual)                                                      \
    ([] {                                                                      \
        static const double x = getenv(#name) ? atof(getenv(#name)) : (usual); \
        return x;                                                              \
    }())
