from solver._kernels.choice cimport Turn
from solver._kernels.engine cimport Engine
from solver._kernels.leaves cimport LeaveTable

cdef object read_position(Engine engine, LeaveTable leaves, object position, Turn* turn)
