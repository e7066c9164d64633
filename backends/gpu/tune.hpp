#pragma once
#ifndef TUNE_PAUSE
#define TUNE_PAUSE 100
#endif
#ifndef TUNE_CT
#define TUNE_CT 512
#endif
#ifndef TUNE_CB
#define TUNE_CB 128
#endif
#ifndef TUNE_CK
#define TUNE_CK 16
#endif
#ifndef TUNE_FENCE
#define TUNE_FENCE 1
#endif
#ifndef TUNE_ST
#define TUNE_ST 512
#endif
#ifndef TUNE_STEPS
#define TUNE_STEPS 2
#endif
#ifndef TUNE_SWEEP
#define TUNE_SWEEP 4
#endif
#ifndef TUNE_VENDOR
#define TUNE_VENDOR 1
#endif
