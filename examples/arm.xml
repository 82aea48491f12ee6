<!-- A robot arm for MuJoCo, which docs/headless.md renders. -->
<mujoco>
  <asset>
    <texture type="skybox" builtin="gradient" rgb1=".35 .5 .7" rgb2=".05 .08 .15" width="64" height="64"/>
    <texture name="tiles" type="2d" builtin="checker" rgb1=".2 .3 .4" rgb2=".3 .4 .5" width="256" height="256"/>
    <material name="floor" texture="tiles" texrepeat="8 8" reflectance=".2"/>
  </asset>
  <default><joint damping="4"/><geom type="capsule" rgba=".95 .6 .2 1"/><position kp="400"/></default>
  <worldbody>
    <light pos="1 -1.5 3" dir="-1 1.5 -3"/>
    <camera name="side" pos=".3 -1.5 .75" xyaxes="1 0 0 0 .3 1"/>
    <geom type="plane" size="3 3 .1" material="floor" rgba="1 1 1 1"/>
    <geom type="cylinder" size=".14 .04" pos="0 0 .04" rgba=".75 .75 .8 1"/>
    <body pos="0 0 .15">
      <joint name="shoulder" axis="0 1 0"/><geom fromto="0 0 0 0 0 .45" size=".055"/>
      <body pos="0 0 .45">
        <joint name="elbow" axis="0 1 0"/><geom fromto="0 0 0 0 0 .4" size=".04"/>
        <geom type="sphere" size=".07" rgba=".75 .75 .8 1"/>
      </body>
    </body>
    <body pos=".7 -.1 .3"><freejoint/><geom type="box" size=".07 .07 .07" rgba=".85 .2 .2 1"/></body>
  </worldbody>
  <actuator><position joint="shoulder"/><position joint="elbow"/></actuator>
</mujoco>
