// A benchmark program stays alive and times what it is asked to, a request a line of stdin.
//
// It answers on stderr, because stdout is being measured: first with its process id, then with each
// request's milliseconds and the milliseconds of processor time that the process has used.
#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <ctime>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>

// It lasts until the last byte has left stdout.
template <typename Work>
double milliseconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  std::fflush(stdout);
  const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
  return took.count();
}

template <typename Start, typename Answer>
int serve(Start start, Answer answer) try {
  start();
  std::fprintf(stderr, "answer %d\n", getpid());
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream request(line);
    const double milliseconds = answer(request);
    std::fprintf(stderr, "answer %.6f %.3f\n", milliseconds,
                 1000 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
