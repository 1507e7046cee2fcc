import Covcal.Worker

unsafe def main : IO Unit := Covcal.run
