# A user's project. check.sh builds it against an installed Ferrule.
cmake_minimum_required(VERSION 3.25)
project(UsesFerrule LANGUAGES CXX)

find_package(Ferrule REQUIRED)
add_executable(multiply multiply.cpp)
target_link_libraries(multiply PRIVATE Ferrule::ferrule)
