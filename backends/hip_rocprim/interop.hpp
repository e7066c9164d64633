// Where our tuples, iterators and function objects meet the vendor's standard library. ROCm ships none.
#pragma once
