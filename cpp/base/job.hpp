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

// A batch script has a rank, but no size.
inline bool job_has_other_ranks() {
  return first_variable_set({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"})
             .value_or("1") != "1";
}

inline std::string host_name() {
  utsname system{};
  uname(&system);
  return system.nodename;
}

}  // namespace cuda_printf_safe
