footfall_test(wire_test FOLDERS . LIBRARIES footfall_wire)
