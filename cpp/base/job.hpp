// This process's place in a job of MPI or Slurm.
#pragma once

#include <sys/utsname.h>

#include <cstdlib>
#include <optional>
#include <string>

namespace cuda_printf_safe {

inline std::optional<std::string> first_variable_set(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') return value;
  }
  return std::nullopt;
}

inline std::optional<std::string> rank_in_job() {
  return first_variable_set({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"});
}

// Slurm's value is "1" only for one task on one node.
inline bool job_may_have_other_ranks() {
  return rank_in_job() &&
         first_variable_set({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_TASKS_PER_NODE"}) != "1";
}

inline std::string host_name() {
  utsname system{};
  uname(&system);
  return system.nodename;
}

}  // namespace cuda_printf_safe
