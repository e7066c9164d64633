#pragma once

#include <tandem/execution/devices.hpp>
#include <tandem/mpi/collective.hpp>

TANDEM_NAMESPACE_BEGIN
namespace mpi {

/// Collective. Makes one GPU current in the calling thread, and returns its number. The ranks of `comm` on one machine
/// take its GPUs in turn, and so share one only if there are too few. The host backend has one device, 0.
TANDEM_PER_BUILD inline int choose_device(MPI_Comm comm) {
  detail::distributed::collective all(comm, "mpi::choose_device");
  detail::distributed::own_comm machine;
  int neighbour = 0;
  all.check(MPI_Comm_split_type(comm, MPI_COMM_TYPE_SHARED, all.rank(), MPI_INFO_NULL, &machine.handle));
  all.check(MPI_Comm_rank(machine.handle, &neighbour));
  int chosen = 0;
  all.attempt([&] {
    chosen = neighbour % std::max(tandem::device_count(), 1);
    tandem::set_device(chosen);
  });
  all.agree();
  return chosen;
}

}  // namespace mpi
TANDEM_NAMESPACE_END
