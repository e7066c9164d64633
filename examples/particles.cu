// Soft discs in a periodic box. Each step sorts them into cells, lets neighbours push each other, and sums the energy:
// all in one graph. The energy has the same bits on every backend, because the sort is stable, the sum is exact, and
// each product that is added is an explicit `fma`, which leaves a compiler nothing to fuse.
#include <tandem/tandem.hpp>

#include <cmath>
#include <cstdio>
#include <vector>

namespace {

constexpr int side = 32;  // Of the box, in diameters, and so in cells.
constexpr int cells = side * side;
constexpr int discs = 2 * cells;
constexpr double time_step = 1.0 / 64;

struct vector2 {
  double x, y;
};

TANDEM_HOST_DEVICE double norm(vector2 v) { return fma(v.x, v.x, v.y * v.y); }
TANDEM_HOST_DEVICE vector2 add_scaled(vector2 to, double scale, vector2 v) {
  return {fma(scale, v.x, to.x), fma(scale, v.y, to.y)};
}

/// The same place, from `low` up to `low + side`.
TANDEM_HOST_DEVICE double wrap(double x, double low) { return x < low ? x + side : x >= low + side ? x - side : x; }

TANDEM_HOST_DEVICE int cell_of(vector2 place, int right = 0, int up = 0) {
  return (static_cast<int>(place.y) + up + side) % side * side + (static_cast<int>(place.x) + right + side) % side;
}

struct simulation {
  tandem::stream stream;
  tandem::stream_vector<vector2> places{stream, discs};
  tandem::stream_vector<vector2> velocities{stream, discs};
  tandem::stream_vector<int> cell_of_disc{stream, discs};
  tandem::stream_vector<int> first_in_cell{stream, cells + 1};
  tandem::stream_vector<double> energies{stream, discs};
  tandem::stream_vector<double> energy{stream, 1};

  /// Two discs at rest in each cell, at random places that a double holds exactly.
  void scatter() {
    tandem::minstd_rand engine;
    const auto within = [&](int cell) { return (cell * 1024 + static_cast<int>(engine() % 1024)) / 1024.0; };
    std::vector<vector2> drawn;
    for (int disc = 0; disc < discs; ++disc) drawn.push_back({within(disc / 2 % side), within(disc / 2 / side)});
    tandem::copy(tandem::device.on(stream), drawn.begin(), drawn.end(), places.begin());
  }

  void step() {
    const auto policy = tandem::device_nosync.on(stream);
    const tandem::counting_iterator<int> index(0);
    vector2* const place = places.data().get();
    vector2* const velocity = velocities.data().get();
    const int* const first = first_in_cell.data().get();

    tandem::transform(policy, places.begin(), places.end(), cell_of_disc.begin(),
                      [] TANDEM_HOST_DEVICE(vector2 own) { return cell_of(own); });
    tandem::sort_by_key(policy, cell_of_disc.begin(), cell_of_disc.end(), tandem::make_zip_iterator(place, velocity));
    tandem::lower_bound(policy, cell_of_disc.begin(), cell_of_disc.end(), index, index + cells + 1,
                        first_in_cell.begin());

    // Two discs at the distance r < 1 have the energy (1 - r^2)^2.
    tandem::tabulate(policy, energies.begin(), energies.end(), [=] TANDEM_HOST_DEVICE(std::int64_t disc) {
      vector2 force{0, 0};
      double potential = 0;
      for (int around = 0; around < 9; ++around) {
        const int cell = cell_of(place[disc], around % 3 - 1, around / 3 - 1);
        for (int other = first[cell]; other < first[cell + 1]; ++other) {
          const vector2 apart{wrap(place[disc].x - place[other].x, -side / 2.0),
                              wrap(place[disc].y - place[other].y, -side / 2.0)};
          const double overlap = 1 - norm(apart);
          if (other == disc || overlap <= 0) continue;
          force = add_scaled(force, 4 * overlap, apart);
          potential = fma(overlap, overlap, potential);
        }
      }
      const vector2 at_this_time = add_scaled(velocity[disc], time_step / 2, force);
      velocity[disc] = add_scaled(velocity[disc], time_step, force);
      return (norm(at_this_time) + potential) / 2;
    });
    tandem::transform(policy, place, place + discs, velocity, place, [] TANDEM_HOST_DEVICE(vector2 own, vector2 speed) {
      const vector2 moved = add_scaled(own, time_step, speed);
      return vector2{wrap(moved.x, 0), wrap(moved.y, 0)};
    });
    tandem::enqueue::exact_sum(policy, energies.begin(), energies.end(), energy.begin());
  }
};

}  // namespace

int main() try {
  simulation box;
  box.scatter();
  tandem::graph step(box.stream, [&] { box.step(); });
  for (int steps = 1; steps <= 60; ++steps) {
    step.launch(box.stream);
    if (steps % 20 != 0) continue;
    const double energy = box.energy[0];
    std::printf("step %d: energy %.3f, %a\n", steps, energy, energy);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
