# Lane code is tested at one lane. Determinism.SameBitsAtEveryWidthAndThreadCount covers the rest.
footfall_test(solvers_test FOLDERS . ../math LIBRARIES footfall_core hwy::hwy)
target_compile_definitions(solvers_test PRIVATE
  HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=HWY_SCALAR)
