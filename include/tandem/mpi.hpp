// Algorithms over the ranks of an MPI communicator: the policy `mpi::across`, and the calls that it serves.
#pragma once

#include <tandem/mpi/choose_device.hpp>
#include <tandem/mpi/histogram.hpp>
#include <tandem/mpi/reduce.hpp>
#include <tandem/mpi/runs.hpp>
#include <tandem/mpi/scan.hpp>
#include <tandem/mpi/sort.hpp>
